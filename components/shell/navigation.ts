/** The top bar's pages. `g`, then the key, goes there. */
export const NAVIGATION = [
  { href: '/', name: 'Overview', key: 'o' },
  { href: '/runs', name: 'Runs', key: 'r' },
  { href: '/review', name: 'Review', key: 'v' },
  { href: '/scoreboard', name: 'Scoreboard', key: 's' },
  { href: '/repairs', name: 'Repairs', key: 'f' },
  { href: '/questions', name: 'Questions', key: 'q' },
  { href: '/compare', name: 'Compare', key: 'c' },
  { href: '/checks', name: 'Checks', key: 'h' },
  { href: '/uploads', name: 'Uploads', key: 'u' },
];
