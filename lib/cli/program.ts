import { Command, CommanderError } from 'commander';
import { errorMessage } from '@/lib/words/errors';
import manifest from '@/package.json';
import { addAskCommand } from './ask';
import { addBackupCommands } from './backup';
import { addCaptureCommand } from './capture';
import { addDiagnoseCommand } from './diagnose';
import { addEvalCommand } from './eval';
import { addExampleCommand } from './example';
import { EXIT, WrongCall } from './exit-codes';
import { fileFailure, placesOf, type Places } from './file-failure';
import { HeapTooSmall, rerunWithLargerHeap } from './heap';
import { addMcpCommand } from './mcp';
import { addResetPasswordCommand } from './reset-password';
import { addGateCommand, addReportCommand, addScoresCommand } from './scores';
import { addServeCommand, addWorkerCommand } from './serve';
import { addTrialCommand } from './trial';
import { addUploadCommand } from './upload';
import { printable } from './terminal';

/** In the order that the help lists them. */
const COMMANDS: ((program: Command) => void)[] = [
  addServeCommand,
  addDiagnoseCommand,
  addMcpCommand,
  addAskCommand,
  addScoresCommand,
  addReportCommand,
  addGateCommand,
  addEvalCommand,
  addCaptureCommand,
  addTrialCommand,
  addUploadCommand,
  addExampleCommand,
  addWorkerCommand,
  addBackupCommands,
  addResetPasswordCommand,
];

export async function runProgram(argv: string[]): Promise<void> {
  const program = new Command('faultline')
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  for (const add of COMMANDS) add(program);
  dropEmptyVariables(program);
  let places: Places = {};
  program.hook('preAction', (_, command) => void (places = placesOf(command)));

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof HeapTooSmall) {
      process.exitCode = await rerunWithLargerHeap(argv);
      return;
    }
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.wrongCall;
      return;
    }
    console.error(`faultline: ${printable(fileFailure(error, places) ?? errorMessage(error))}`);
    process.exitCode = error instanceof WrongCall ? EXIT.wrongCall : EXIT.refused;
  }
}

/** An empty variable counts as unset. Commander would take it for the option's value, and listen on every address. */
function dropEmptyVariables(program: Command): void {
  for (const { envVar } of program.commands.flatMap(({ options }) => options)) {
    if (envVar && process.env[envVar] === '') Reflect.deleteProperty(process.env, envVar);
  }
}
