export { fileIdentity } from './witness.ts';
