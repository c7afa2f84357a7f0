// The names under which tables hold each field, most telling first, without case, spaces or punctuation.

const SPELLINGS = {
  task: 'taskid taskname instanceid task instance problemid problem sampleid questionid caseid testcase case itemid',
  /** Only where another column names the task. */
  taskText: 'task',
  runId: 'runid sourceid sessionid traceid trialid trajectoryid',
  /** The run's id in a table that Faultline exported. */
  faultlineId: 'faultlineid',
  suite: 'suite benchmark benchmarkname dataset datasetname',
  job: 'job jobid jobname batch experiment',
  taskRevision: 'taskrevision taskversion taskchecksum',
  harness: 'harness harnessname agent agentname scaffold scaffolding framework',
  harnessVersion: 'harnessversion agentversion',
  model: 'model modelname modelid llm modelnameorpath',
  trial: 'trial trialname trialnumber attempt epoch repeat repetition round seed run',
  score: 'score reward finalscore grade accuracy pass1 passat1 scorepercent rewardpercent accuracypercent',
  passed:
    'passed pass ispassed resolved isresolved solved success issuccess correct iscorrect passfail outcome verdict',
  status: 'result status',
  ended: 'ended ending failuremode exitstatus terminationreason exceptiontype errortype',
  inputTokens: 'inputtokens prompttokens tokensin totalinputtokens ninputtokens',
  cachedTokens: 'cachedtokens cachetokens cachereadtokens ncachetokens',
  outputTokens: 'outputtokens completiontokens tokensout totaloutputtokens noutputtokens',
  cost: 'costusd cost totalcost totalcostusd',
  startedAt: 'startedat starttime started start timestamp',
  endedAt: 'endedat finishedat endtime',
  seconds: 'agentseconds seconds durationseconds durations durationsec elapsedseconds',
};

export type Field = keyof typeof SPELLINGS;

/** One row's cells, trimmed. A field is absent where the table has no column for it. */
export interface Row extends Partial<Record<Field, string>> {
  /** As a message names it: "line 7". */
  place: string;
  /** The cells of the score's column and of those that hold no field, each after its column's name. */
  named: [name: string, cell: string][];
  scoreName?: string;
}

const FIELDS = Object.entries(SPELLINGS).map(([field, names]) => [field as Field, names.split(' ')] as const);

const LONGEST_NAME = 40;

/** Search hits have an `id` and a `score`, and replies of an API an `id` and `success`. Neither has one of these. */
const EVALUATION_COLUMN = /^(?:(?:is)?(?:passed|resolved|correct)|pass|solved|passfail|pass(?:at)?1|reward)$/;

/** Each field's column. Null unless the header says which run a row is about and how it did. */
export function findColumns(header: readonly string[]): Map<Field, number> | null {
  const names = header.map((name) => (name.length > LONGEST_NAME ? '' : plainName(name)));
  const columns = new Map<Field, number>();
  for (const [field, spellings] of FIELDS) {
    const spelling = spellings.find((candidate) => names.includes(candidate));
    if (spelling) columns.set(field, names.indexOf(spelling));
  }
  if (columns.get('taskText') === columns.get('task')) columns.delete('taskText');
  if (idNamesTask(names, columns)) columns.set('task', names.indexOf('id'));
  const namesRun = columns.has('task') || columns.has('runId');
  const grades =
    columns.has('score') || columns.has('passed') || (columns.has('status') && columns.has('task'));
  return namesRun && grades ? columns : null;
}

export function namedCells(
  header: readonly string[],
  cells: readonly string[],
  columns: ReadonlyMap<Field, number>,
): Pick<Row, 'named' | 'scoreName'> {
  const taken = new Set([...columns].flatMap(([field, column]) => (field === 'score' ? [] : column)));
  return {
    named: header.flatMap((name, column) =>
      name && !taken.has(column) ? [[name, cells[column] ?? '']] : [],
    ),
    scoreName: header[columns.get('score') ?? -1],
  };
}

/** Any table may have an `id`, so it counts only where nothing else names the run and the rest speaks of an evaluation. */
function idNamesTask(names: readonly string[], columns: ReadonlyMap<Field, number>): boolean {
  if (!names.includes('id') || columns.has('task') || columns.has('runId')) return false;
  if (names.some((name) => EVALUATION_COLUMN.test(name))) return true;
  if (!columns.has('score') && !columns.has('passed')) return false;
  return columns.has('harness') || columns.has('model') || columns.size + 1 === names.filter(Boolean).length;
}

/** The field that a column of this name holds. */
export function fieldOf(name: string): Field | undefined {
  const plain = name.length > LONGEST_NAME ? '' : plainName(name);
  return FIELDS.find(([, spellings]) => spellings.includes(plain))?.[0];
}

export function isPercentColumn(name: string): boolean {
  return /%|percent/i.test(name);
}

/** Without a remark in brackets, as in "Score (0-1)". */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/\((?!s\))[^)]*\)/, '')
    .replace(/[^a-z\d]/g, '');
}
