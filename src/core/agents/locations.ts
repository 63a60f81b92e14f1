export { agentHome } from './agent.ts';
