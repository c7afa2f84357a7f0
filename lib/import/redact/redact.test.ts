import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withoutTags } from '@/lib/trace/marks';
import { createRedactor } from './redact';

const tagged = createRedactor();
const redact = (text, name?) => withoutTags(tagged(text, name));

/** Made here, so that no scanner takes this file for a leak. */
const random = (length) => 'q7Zp2Xv9Lk4Rw8Tn'.repeat(8).slice(0, length);
const dashes = (word) => `-----${word} RSA PRIVATE KEY-----`;

/** Each secret stands between « and ». */
const SECRETS = [
  `key «sk-proj-${random(48)}» was refused`,
  `«sk-ant-api03-${random(90)}»`,
  `line\n«ghp_${random(36)}»`,
  `\u001b[31m«hf_${random(34)}»`,
  `id=«AKIA${random(16).toUpperCase()}»,`,
  `https://host.example/v1?key=«AIza${random(35)}»&alt=json`,
  `«xoxb-1234567890-${random(24)}»`,
  `«eyJ${random(20)}.eyJ${random(30)}.${random(43)}»`,
  `${dashes('BEGIN')}\n«${random(64)}\n${random(64)}\n${random(9)}=»\n${dashes('END')}`,
  `     1\t${dashes('BEGIN')}\n     2\t«${random(64)}»\n     3\t${dashes('END')}`,
  'postgres://app:«s3cr@t!»@db.example:5432/app',
  `git clone https://«${random(40)}»@git.example/repo`,
  `curl -H "Authorization: Bearer «${random(24)}»" https://host.example`,
  'Authorization: Basic «dXNlcjpwYXNzd29yZA==»',
  `curl -u admin:«${random(12)}» https://host.example`,
  `x-api-key: «${random(32)}»`,
  `Cookie: session=«${random(20)}»; theme=«dark»`,
  `export MY_SERVICE_KEY=«${random(12)}» && run`,
  `AWS_SECRET_ACCESS_KEY="«${random(20)}/${random(19)}»"`,
  `aws_secret_access_key = «${random(40)}»`,
  `AWS_SESSION_TOKEN=«${random(100).repeat(9)}»`,
  'DB_PASSWORD=«hunter-two»',
  `os.environ['AUTH_TOKEN'] = '«${random(20)}»'`,
  `{"client_secret": "«${random(30)}»", "n": 1}`,
  `{"password":"«correct-horse»"}`,
  `password: «${random(10)}»`,
  `tool --api-key «${random(32)}» --verbose`,
  `/callback?access_token=«${random(30)}»&state=1`,
  ...['csk-', 'tgp_v1_', 'ABSK', 'dckr_pat_', 'ntn_'].map((prefix) => `use «${prefix}${random(48)}» here`),
  `use «dapi${'7c'.repeat(16)}» here`,
  `https://api.telegram.org/bot12345678:«${random(35)}»/getMe`,
  `https://store.example/a?sv=1&sig=«${random(43)}%3D»&sp=r`,
  `[(b'x-api-key', b'«${random(32)}»')]`,
  `os.getenv("API_KEY", "«${random(32)}»")`,
  `["--token","«${random(32)}»"]`,
  `{"name": "API_KEY", "value": "«${random(32)}»"}`,
  `api_key=SecretStr('«${random(32)}»')`,
  `api_key: str = "«${random(32)}»"`,
  `apiKey := "«${random(32)}»"`,
  `'api_key' => '«${random(32)}»'`,
  `API key: «${random(32)}»`,
  `SECRET_KEY_BASE=«${random(64)}»`,
  `OPENAI_API_KEY_2=«${random(32)}»`,
  `client-key-data: «${random(100)}»`,
  `FROM node\nENV API_KEY «${random(24)}»\nRUN make`,
  'ENV DB_PASSWORD "«hunter-two»"',
  'sshpass -p «hunter2» ssh host.example',
  "sshpass -p '«two words»' scp a b",
  'mysql -u root -p«hunter2» shop',
  '/usr/bin/mysqldump -h "db" -p"«hunter;2»" shop',
  'machine git.example login bot password «hunter2»',
  `machine git.example\n  login bot\n  password «${random(20)}»\n`,
  `{"auths": {"hub.example": {"auth": "«${btoa('bot:hunter2')}»"}}}`,
  `GET /v1/places?q=inn&key=«${random(32)}»&page=2`,

  // Headers
  `{"http.request.header.x-api-key": ["«${random(20)}»", "«${random(24)}»"]}`,
  `{"key":"http.request.header.cookie","value":{"arrayValue":{"values":[{"stringValue":"sid=«${random(12)}»"}]}}}`,
  `{\n  "key": "http.request.header.authorization",\n  "value": {\n    "stringValue": "Basic «${btoa('a:b1')}»"\n  }\n}`,
  `{"headers": [["Ocp-Apim-Subscription-Key", "«${random(32)}»"], ["Cookie", "a=«${random(9)}»"]]}`,
  `{"headers": {\n  "X-Functions-Key": [\n    "«${random(20)}»"\n  ]\n}}`,
  `map[Authorization:[Bearer «${random(12)}»] Cookie:[sid=«${random(12)}»] X-Api-Key:[«${random(20)}»]]`,
  `< set-cookie: sid=«${random(12)}»; Expires=Wed, 21 Oct 2026 07:28:00 GMT; HttpOnly; Path=/shop`,
  `HTTP_COOKIE='sid=«${random(12)}»'`,
  `Proxy-Authorization: Negotiate «${random(40)}»`,
  `Authorization: Digest username="bot", realm="shop", response="«${'7c'.repeat(16)}»"`,
  `Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature=«${'7c'.repeat(32)}»`,
  `curl -s -b 'sid=«${random(12)}»' "$URL"`,
  'curl -s \\\n  --user bot:«hunter2» "$URL"',
  '["curl", "-su", "bot:«hunter2»", "host.example"]',
  `-> http.request.header.x-api-key: Str(«${random(20)}»)\n-> http.request.header.cookie: Slice(["a=«${random(9)}»"])`,
  // Colours
  `\u001b[01;31m\u001b[KAPI_KEY\u001b[m\u001b[K=«${random(20)}»`,
  '\u001b[34;1m"password"\u001b[0m\u001b[1;39m: \u001b[0m\u001b[0;32m"«swordfish»"\u001b[0m',
  `found\u001b[1m«ghp_${random(36)}»\u001b[0m`,
  `DB_PASSWORD=\\033[1m«swordfish»\\033[0m`,
  // Commands
  `aws configure set aws_secret_access_key «${random(20)}/${random(19)}» --profile ci`,
  `["aws", "configure", "set", "aws_session_token", "«${random(40)}»"]`,
  `npm config set //registry.example/:_authToken «${random(12)}»`,
  'git config --global sendemail.smtpPass «swordfish»',
  'redis-cli CONFIG SET requirepass «swordfish»',
  'tool login --password «swordfish» --verbose',
  'keytool -list -storepass «changeit»',
  'docker login -u bot -p «hunter2» hub.example',
  'redis-cli -h cache -a «swordfish» ping',
  'sqlcmd -S db -U sa -P "«Sw0rd fish»"',
  'openssl enc -d -aes-256-cbc -pass pass:«swordfish» -in a.enc',
  'htpasswd -bc /etc/nginx/.htpasswd bot «swordfish»',
  "echo 'bot:«swordfish»' | chpasswd",
  'echo «swordfish» | docker login -u bot --password-stdin',
  '7z x a.7z -p«1998»',
  "CREATE USER bot IDENTIFIED BY '«swordfish»'; ALTER ROLE bot WITH PASSWORD '«letmein»';",
  `aws configure set "aws_secret_access_key" "«${random(40)}»"`,
  'dotnet user-secrets set "Db:Password" "«swordfish»"',
  `AWS Secret Access Key [None]: «${random(20)}/${random(19)}»`,
  // Connection strings
  'Server=db;Uid=sa;Pwd=«swordfish»;',
  'Driver={SQL Server};Server=db;PWD={«sword;fish»};',
  'Data Source=db;User ID=sa;Password=«two words!»;Pooling=true',
  `AccountName=shop;AccountKey=«${random(60)}==»;EndpointSuffix=example`,
  'host=db user=bot password=«swordfish» dbname=shop',
  'jdbc:postgresql://db/shop?user=bot&password=«swordfish»',
  'jdbc:oracle:thin:scott/«tiger»@db:1521',
  'bot:«swordfish»@tcp(db:3306)/shop',
  // XML
  '<password>«swordfish»</password>',
  '<wsse:Password Type="text">\n  «sword fish»\n</wsse:Password>',
  `<apiKey><![CDATA[«${random(20)}»]]></apiKey>`,
  '<add key="DbPassword" value="«swordfish»" />',
  '<user name="bot" password="«swordfish»"/>',
  '<property name="connection.password">«swordfish»</property>',
  '<name>db.password</name>\n<value>«swordfish»</value>',
  '\\u003cpassword\\u003e«swordfish»\\u003c/password\\u003e',
  // YAML
  'password:\n  # Of the database\n  «swordfish»',
  '- name: DB_PASSWORD\n  value:\n    "«swordfish»"',
  'DB_PASSWORD:\n  value: «swordfish»\n  description: Staging',
  'ci/db.yml:3:  password:\nci/db.yml-4-    «swordfish»',
  'db:\n  password:\n    «swordfish»\n  port: 5432',
  'db:\n  password:\n    "«swordfish»"\n  port: 5432',
  `api_key: >-\n  «${random(20)}\n  ${random(12)}»\nport: 5432`,
  'password: |\n  «swordfish»\nport: 5432',
  `api_keys:\n  - «${random(20)}»\n  - «${random(24)}»\nport: 5432`,
  'env:\n  - name: DB_PASSWORD\n    value: «swordfish»',
  'db:\n  password: «sword&fish»\n  port: 5432',
  '    12\tpassword: # of the database\n    13\t  «swordfish»',
  'password: !!str «hunter2»',
  '[client]\npassword = «swordfish»\nuser = bot',
  '&lt;password&gt;«swordfish»&lt;/password&gt;',
  `[{"value":"«${random(20)}»","key":"x-api-key"},{"value":"text2html","key":"accept"}]`,
  `{"cookies": {"sid": "«${random(20)}»"}, "url": "/a1b2c3d4"}`,
  `curl -H "x-api-key: «${random(12)}»" -H 'X-Auth-Token:[«${random(20)}»]'`,
  // Weak passwords
  'DB_PASS=«letmein» GRAFANA_PASS=«admin» MYSQL_PWD=«root» JWT_SECRET=«changeme»',
  '{"password": "«123456»", "passwd": "«password123»", "passphrase": "«correct horse battery staple»"}',
  `«sk-or-v1-${'7c'.repeat(32)}» and «sk-lf-7c7c7c7c-1a2b-4c3d-8e4f-7c7c7c7c7c7c»`,
];

const raw = (text) => text.replace(/[«»]/g, '');
const hidden = (text) => text.replace(/«[^»]*»/g, '[REDACTED]');

describe('a secret', () => {
  it.each(SECRETS)('is hidden in %j', (text) => {
    expect(redact(raw(text))).toBe(hidden(text));
    expect(redact(hidden(text))).toBe(hidden(text));
    expect(tagged(tagged(raw(text)))).toBe(tagged(raw(text)));
  });

  it.each(SECRETS)('is hidden inside JSON, and JSON inside JSON, in %j', (text) => {
    const once = (inner) => JSON.stringify({ command: `echo\n${inner}` });
    const twice = (inner) => JSON.stringify([once(inner)]);
    expect(redact(once(raw(text)))).toBe(once(hidden(text)));
    expect(redact(twice(raw(text)))).toBe(twice(hidden(text)));
  });

  it.each([
    ['http.request.header.authorization', `Bearer «${random(20)}»`],
    ['http.request.header.authorization.0', `Basic «${btoa('a:b1')}»`],
    ['http.request.header.x_api_key', `["«${random(12)}»","«${random(20)}»"]`],
    ['http.response.header.set-cookie', `["sid=«${random(12)}»; Path=/shop; Secure"]`],
    ['rpc.request.metadata.x-auth-token', `('«${random(12)}»',)`],
    ['db.password', '«sword"fish»'],
    ['gen_ai.usage.input_tokens', '12345678'],
    ['http.request.header.idempotency-key', random(20)],
    ['url.query', `key=«${random(32)}»&page=2`],
    ['url.query', `["key=«${random(32)}»&page=2"]`],
    ['http.request.header.x-honeycomb-team', `["«${random(22)}»"]`],
    ['headers', `x-honeycomb-dataset=agents,x-honeycomb-team=«${random(22)}»`],
    ['command', `poetry config pypi-token.pypi «${random(22)}»`],
    ['command', 'poetry config http-basic.mirror builder «swordfish»'],
    ['PWD', '/app'],
  ])('is told by a name that stands apart from it: %s', (name, value) =>
    expect(redact(raw(value), name)).toBe(hidden(value)),
  );

  it('is hidden whole, and under one mark, wherever colour codes split it', () => {
    const key = `sk-${random(30)}`;
    const line = `${key} password=${random(12)}`;
    const uncoloured = (text) => text.replaceAll('\u001b[1m', '');
    fc.assert(
      fc.property(fc.nat(line.length), (at) => {
        const split = tagged(`${line.slice(0, at)}\u001b[1m${line.slice(at)}`);
        expect([uncoloured(split), split.includes('\u001b[1m')]).toEqual([tagged(line), true]);
      }),
    );
  });

  it('is hidden in XML whose slashes JSON has escaped', () =>
    expect(redact('"<password>swordfish<\\/password>"')).toBe('"<password>[REDACTED]<\\/password>"'));

  it('that is a JSON number becomes a string', () =>
    expect(redact('{"password": 123456}')).toBe('{"password": "[REDACTED]"}'));
});

it.each([
  'api_key = os.environ["OPENAI_API_KEY"]',
  'client = Client(api_key=settings.openai_api_key, token=oauth2Token)',
  'const token = await fetchToken2(request);',
  'password = getpass.getpass()',
  'def login(password: string, secret: Optional[str] = None):',
  'if password == expected_password1:',
  'API_KEY=$OPENAI_API_KEY TOKEN=${GITHUB_TOKEN} SECRET=<your-secret> X_TOKEN=your_token_here',
  'Authorization: Bearer ${token}',
  '{"max_tokens": 100000000, "token": 123456789012345678, "eos_token": "<|endoftext|>"}',
  '{"password": "Please enter your password", "key": "a1b2c3d4e5f6a7b8c9d0"}',
  'SSH_PRIVATE_KEY=/home/agent/.ssh/id_ed25519',
  'task-management-system-with-a-long-name and class="sk-toggleable__label-arrow"',
  'KeyError: missing_configuration_2',
  'Unexpected token: end_of_file_marker',
  'http://localhost:8080/users/@me, git@host.example:a/b.git and mysql://user:password@host',
  `if "${dashes('BEGIN')}" in text and not text.endswith(trailer_of_the_key): pass`,
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
  'docker run -u 1000:1000 image',
  'ENV TOKEN_LIMIT 1000000\nENV API_KEY $API_KEY\nSet ENV DB_PASSWORD before you start',
  'sshpass -p "$PASS" ssh host.example; mysql -u root -p shop; mysql -V | tar -pxvzf a.tgz',
  'docker run --name mysql -p3306:3306 db; cc -I/usr/include/mysql -pthread; find . -name mysql -print',
  '["mysql -u root -p", "shop", "sshpass -p ", 12345, "x"]',
  'a machine learning login and password reset',
  '{"auth": "required", "mode": {"auth": "oauth2ClientFlow"}}',
  'https://host.example/get?key=quarterly-report-2024-v2&key=a1b2c3d4e5f6a7b8c9d0e1.png',
  'fields = ["password", "2fa_code", "api_key", "oauth2_client_secret"]',
  'tokens.map(token => token.text2speech), api_key: str = None',
  `{"id": "fc_${'7c'.repeat(24)}"}`,
  'ALL_PASS=Failed TESTS_PASS=12/15 FIRST_PASS=inline SMOKE_PASS=skipped BYPASS=cache2x COMPASS=north',
  '{"password":"incorrect","passwd":"too_short","api_key":"missing","token":"expired","secret":"NOT_SET"}',
  '{"password": ["is too short"], "authorization": "denied", "cookie": "chocolate"}',
  'sk-learn-pipeline-v2-regression-01 xai-grok-3-mini-eval-20250301-run2 pypi-publish-release-v1-12-py311-ubuntu',
  'S3_KEY=exports/2024/a1.csv ISSUE_KEY=SHOP-1234 FEATURE_KEY=new-checkout-v2 MAX_TOKEN=128000 MONKEY=banana123',
  'PWD=/app OLDPWD=/Users/Ann/Work2Do3 SHOW_PASSWORD=always',
  '<password>${env.PASSWORD}</password> <password>required</password> <token>identifier</token>',
  'password:\n  type: string\n  minLength: 8\nsecret:\n  secretName: shop-tls\npassword:\nuser: bot',
  'if not password:\n    raise\nclass Login:\n    password: str\n    old_password: SecretStr',
  'connect(user=user, password=db_password)\n  password=secret,',
  '  --password PASSWORD   The password\n  --password string\n  --token     Personal token',
  'Enter password: \nPassword: incorrect\n/etc/passwd:root:x:0:0',
  '--- PASS: TestS3CORSWithJWT/size_1024 (0.01s)',
  '{"api_key":"malformed","password":"insufficient","change_password":"Update"}',
  '<label for="password">Secure</label> token:[REDACTED-gtmcpd-2]',
  'Authorization: Bearer token, or Basic authentication',
  'mysql --password --host db; docker run -p 8080:80 mongo -p 27017:27017',
])('leaves %j alone', (text) => expect(tagged(text)).toBe(text));

describe("a user's pattern", () => {
  const redactWith = (patterns, text) => withoutTags(createRedactor(patterns)(text));

  it('leaves marks whole', () =>
    expect(redactWith([/[A-Z]{8}/], 'password=hunter2')).toBe('password=[REDACTED]'));

  it('hides every match, whatever its flags, and an empty match changes nothing', () => {
    expect(redactWith([/acme-\d+/iy, /z*/], 'ACME-1 and acme-22')).toBe('[REDACTED] and [REDACTED]');
  });

  it('keeps JSON valid where it would run over a quote or match a number', () => {
    expect(redactWith([/badge \S+/], '{"a":"badge 77","b":1}')).toBe('{"a":"[REDACTED]","b":1}');
    expect(redactWith([/\d{9}/], '{"ssn":123456789}')).toBe('{"ssn":"[REDACTED]"}');
  });
});

it('keeps any JSON text valid', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ...SECRETS.map(raw),
      'token',
      'password',
      '=',
      ':',
      '"',
      '\\',
      '\n',
      ' ',
      dashes('BEGIN'),
      random(40),
    ),
    fc.string(),
  );
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(fc.array(fc.dictionary(text, fc.oneof(text, fc.integer()))), (value) => {
      expect(() => JSON.parse(redact(JSON.stringify(value)))).not.toThrow();
    }),
  );
});

it.each([
  'eyJ',
  'sk-',
  'token=',
  'password="',
  '://a:',
  'cookie: a=',
  'curl -u ',
  'mysql ',
  'ENV A ',
  'machine a.b ',
  '?key=',
  '<password>',
  'password: |\n a',
  '"token":[',
  '\u001b[m',
  'echo ',
  'a_token ',
  '\\',
  'a',
  dashes('BEGIN'),
])('gets through 300 kB of %j', (unit) =>
  expect(redact(`${unit.repeat(3e5 / unit.length)} sk-${random(30)}`)).not.toContain(random(30)),
);
