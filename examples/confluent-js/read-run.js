// An auditor: prints each record of a run as a line of JSON, until the run has closed.
//   node read-run.js AUDITOR.json RUN
import { follow, logIn } from './topics.js'

const [auditor, run] = process.argv.slice(2)
if (!run) {
  console.error('usage: node read-run.js AUDITOR.json RUN')
  process.exit(2)
}

await follow(logIn(auditor), 'cordon.runs', run, (type, { id, at, by, body }) => {
  // A union's value is wrapped in an object, under the name of its type.
  console.log(JSON.stringify({ type, id, at: new Date(at), by, body: body.unwrap() }))
  return type === 'RunClosed'
})
