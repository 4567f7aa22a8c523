// A producer and a reviewer: submits a task, approves whatever it asks, and waits for its end.
//   node submit-and-approve.js PRODUCER.json REVIEWER.json RUN COMMAND
import { follow, logIn, send } from './topics.js'

const ENDS = ['delivered', 'unchanged', 'rejected', 'failed', 'cancelled', 'expired']

const [producerFile, reviewerFile, run, command] = process.argv.slice(2)
if (!command) {
  console.error('usage: node submit-and-approve.js PRODUCER.json REVIEWER.json RUN COMMAND')
  process.exit(2)
}
const producer = logIn(producerFile)
const reviewer = logIn(reviewerFile)

await send(producer, 'cordon.tasks', run, { id: run, commands: [command] })

// Notices come at least once, and copies have the same id.
const seen = new Set()
const reviewing = follow(reviewer, 'cordon.approval-requests', run, async (_type, notice) => {
  if (seen.has(notice.id)) return false
  seen.add(notice.id)
  if (notice.notice === 'waiting') {
    const { kind, summary, digest } = notice.request
    console.log(`approving the ${kind}: ${JSON.stringify(summary)}`)
    // The digest says what was shown. An answer with another one is refused.
    await send(reviewer, 'cordon.approval-decisions', run, { approval: notice.approval, decision: 'approve', digest })
  } else if (notice.notice === 'answer_refused') {
    throw new Error(`the answer was refused: ${notice.reason}`)
  }
  return false
})
const ending = follow(producer, 'cordon.task-status', run, (_type, { state, failure }) => {
  if (!ENDS.includes(state)) return false
  console.log(`${run} is ${state}${failure ? `: ${JSON.stringify(failure.message)}` : ''}`)
  process.exitCode = failure ? 1 : 0
  return true
})
await Promise.race([reviewing, ending])
process.exit()
