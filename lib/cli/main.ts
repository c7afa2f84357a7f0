import { EXIT } from './exit-codes';
import { fileFailure } from './file-failure';
import { runProgram } from './program';

// A reader that has had enough, as `head` does, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  console.error(`faultline: standard output: ${fileFailure(error) ?? error.message}`);
  process.exit(EXIT.refused);
});

await runProgram(process.argv);
