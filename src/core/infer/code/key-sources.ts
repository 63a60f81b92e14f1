import { isServiceSecret } from '../vocabulary/variables.ts';
import { stopIn } from './flow.ts';
import { outwards, stringOf, type Node, type Tree } from './tree.ts';

// A flag, a prompt, another program or a settings file of unknown place may give the key too.
export const UNSEEN_SOURCE =
  /--(?:api-?)?(?:key|token)\b|\b(?:getpass|input|keyring|keychain|find-generic-password|auth token)\b/i;
export const KEY_FILE = /key|token|secret|cred|auth|config|env/i;
const READS_FILE = /\b(?:open|read_text|readFile(?:Sync)?|load_dotenv)\(/;
const HOME = /^(?:(?:pathlib\.)?Path\.home\(\)|(?:os\.)?homedir\(\)|process\.env\.HOME)$/;

/**
 * The other variables, and the files below `~`, from which a script takes a key that it stops without. Undefined
 * if it goes on without the key, or may have a source that is not seen.
 */
export function otherSourcesOf(name: string, variables: string[], tree: Tree): string[] | undefined {
  if (!isServiceSecret(name) || UNSEEN_SOURCE.test(tree.text)) return undefined;
  const complaint = tree.all('String').find((node) => isFatalComplaint(node, name));
  if (!complaint) return undefined;
  const [service] = name.split('_');
  const kind = name.split('_').at(-1);
  const others = variables.filter(
    (other) =>
      other !== name &&
      isServiceSecret(other) &&
      !other.startsWith(`${service}_`) &&
      other.endsWith(`_${kind}`),
  );
  const files = tree.nodes.flatMap(homePathOf).filter((path) => KEY_FILE.test(path));
  const hasUnseenFile =
    files.length === 0 &&
    /config|\.env\b|credentials|\bfile\b/i.test(complaint.text) &&
    READS_FILE.test(tree.text);
  return others.length + files.length === 0 || hasUnseenFile
    ? undefined
    : [...new Set([...others, ...files])];
}

/** A message that names the variable, in a block that ends the script. */
function isFatalComplaint(node: Node, name: string): boolean {
  if (!node.text.includes(name) || !node.text.includes(' ')) return false;
  const around = outwards(node);
  const statement = around.find(({ type }) => type.endsWith('Statement'));
  const isDocumentation = statement === node.parent && statement?.type === 'ExpressionStatement';
  return (
    !isDocumentation &&
    [statement, statement?.next, statement?.next?.next].some(
      (each) => each?.type !== 'IfStatement' && each?.type !== 'Function' && stopIn(each),
    )
  );
}

/** `"~/.a/key"`, `Path.home() / ".a" / "key"` and `join(homedir(), ".a", "key")`. */
function homePathOf(node: Node): string[] {
  const text = stringOf(node);
  if (text !== undefined) return /^~\/[\w./-]+$/.test(text) ? [text] : [];
  if (node.text.length > 30 || !HOME.test(node.text)) return [];
  const whole = outwards(node).find(({ parent }) => parent?.type !== 'BinaryExpression');
  const parts = (whole === node ? node.parent : whole)?.text.match(/(?<=["'])[\w./-]+(?=["'])/g);
  return parts ? [`~/${parts.join('/')}`] : [];
}
