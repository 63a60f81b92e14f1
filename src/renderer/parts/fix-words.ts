import { msg, someOf, type Message, type Text } from '../../core/messages/message.ts';
import type { SkillRow, StepView, ToolRow } from '../../shared/views.ts';
import { isUnattended, type Fixes } from '../state/fixes.ts';
import { nameOfNeed, type Inventory } from '../state/inventory.ts';

export function whatStepDoes(step: StepView): Text {
  const what = step.summary ?? howOf(step);
  return step.editsPath ? msg('window.andPath', { what }) : what;
}

function howOf({ action, via }: StepView): Message {
  if (action !== 'install' && action !== 'upgrade') return msg(`window.action.${action}`);
  if (via === 'download' || via === 'shell' || via === 'file') return msg(`window.via.${via}`);
  return msg(`window.with.${action}`, { manager: via });
}

/** What the button for these fixes is called. A tool's one step goes by its own name, such as Upgrade. */
export function labelOf({ steps, tools }: Fixes, isForTool: boolean): Message | undefined {
  const asked = tools.filter(({ remedy }) => remedy !== 'locate');
  const [[step], [tool]] = [steps, asked];
  if (steps.length + asked.length > 1) return msg('window.fix');
  if (step) return msg(isForTool || !isUnattended(step) ? `window.action.${step.action}` : 'window.fix');
  if (tool) return msg(tool.remedy === 'setting' ? 'window.switchOn' : `window.add.${tool.holds ?? 'key'}`);
  return tools.length > 0 ? msg('window.locate') : undefined;
}

/** What is wrong with a skill, in a few words. */
export function faultOf(
  inventory: Inventory,
  { lacks, reason }: SkillRow,
  { steps }: Fixes,
): Text | undefined {
  const tools = lacks.flatMap((need) => inventory.toolByNeed.get(need) ?? []);
  const names = someOf(lacks.map(nameOfNeed), 2);
  const [tool] = tools;
  if (!tool) return reason;
  if (tools.every(({ holds }) => holds === 'key'))
    return msg('window.needsKey', { count: tools.length, names });
  if (tools.every(({ remedy }) => remedy === 'setting')) return msg('window.needsSetting', { names });
  if (tools.length > 1 || tool.state === 'missing') return msg('window.lacks', { names });
  if (steps.some((step) => !isUnattended(step))) return msg('window.needsSignIn', { tool: tool.name });
  return msg('common.labelled', { subject: tool.name, detail: stateText(tool) });
}

export function stateText({ state, version, wanted }: Pick<ToolRow, 'state' | 'version' | 'wanted'>): Text {
  if (state === 'wrong-version' && version && wanted)
    return msg('window.foundWanted', { found: version, wanted });
  return state === 'ok' && version ? version : msg(`window.state.${state}`);
}
