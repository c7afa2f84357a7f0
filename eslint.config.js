import js from '@eslint/js';
import next from '@next/eslint-plugin-next';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importDirection } from './scripts/import-direction.js';
import { noWordings } from './scripts/no-wordings.js';

const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**'];

export default defineConfig(
  globalIgnores([
    '.next',
    'dist',
    'lib/store/generated',
    'lib/diagnose/version.ts',
    'next-env.d.ts',
    'test-results',
    '**/.venv',
    '**/.harnesses',
  ]),
  js.configs.recommended,
  tseslint.configs.strict,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { faultline: { rules: { 'import-direction': importDirection, 'no-wordings': noWordings } } },
    rules: {
      'faultline/import-direction': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/no-unsafe-argument': 'error',
      '@typescript-eslint/no-unsafe-assignment': 'error',
      '@typescript-eslint/no-unsafe-call': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/no-unsafe-return': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['lib/diagnose/{checks,attribute,grid}/**/*.ts'],
    ignores: TESTS,
    rules: {
      'faultline/no-wordings': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Property[key.name="confidence"] Literal[raw=/^0\\./]',
          message: 'Give one of the levels in lib/diagnose/confidence.ts.',
        },
      ],
    },
  },
  {
    files: ['{app,components}/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended, next.configs.recommended],
    rules: {
      // Warns that React Compiler would skip a component; the build does not use that compiler.
      'react-hooks/incompatible-library': 'off',
      'no-restricted-syntax': [
        'error',
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: 'Trace text stays text.' },
        {
          selector: 'JSXOpeningElement[name.name="a"]',
          message: 'Use Link or Anchor of components/ui/link, which name the project.',
        },
      ],
      'no-restricted-imports': [
        'error',
        { name: 'next/link', message: 'Use components/ui/link, which names the project.' },
        {
          name: 'next/navigation',
          importNames: ['useRouter'],
          message: 'Use components/ui/use-router, which names the project.',
        },
      ],
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
