/** The server sets this on each request, for the layout, which is not told the address. */
export const PATH_HEADER = 'x-faultline-path';

/** The caller's IP address, which sign-in is limited by. The server sets it. */
export const CLIENT_HEADER = 'x-faultline-client';

/** A page says whom it was made for, since someone else may have signed in from another tab meanwhile. */
export const PERSON_HEADER = 'x-faultline-person';
