// A producer and a reviewer: submits a task, approves whatever it asks, and waits for its end.
//   node submit-and-approve.js RUN COMMAND
import { follow, send } from './topics.js'

const ENDS = ['delivered', 'unchanged', 'rejected', 'failed', 'cancelled', 'expired']

const [run, command] = process.argv.slice(2)
if (!command) {
  console.error('usage: node submit-and-approve.js RUN COMMAND')
  process.exit(2)
}

await send('cordon.tasks', run, { id: run, commands: [command] })

// Notices come at least once, and copies have the same id.
const seen = new Set()
await follow(['cordon.approval-requests', 'cordon.task-status'], run, async (_type, notice) => {
  if (seen.has(notice.id)) return false
  seen.add(notice.id)
  if (notice.notice === 'waiting') {
    const { kind, summary, digest } = notice.request
    console.log(`approving the ${kind}: ${JSON.stringify(summary)}`)
    // The digest says what was shown. An answer with another one is refused.
    await send('cordon.approval-decisions', run, { approval: notice.approval, decision: 'approve', digest })
  } else if (notice.notice === 'answer_refused') {
    throw new Error(`the answer was refused: ${notice.reason}`)
  }
  if (!ENDS.includes(notice.state)) return false
  console.log(`${run} is ${notice.state}${notice.failure ? `: ${JSON.stringify(notice.failure.message)}` : ''}`)
  process.exitCode = notice.failure ? 1 : 0
  return true
})
