export const infer = {
  'infer.failed': '无法推断它未声明的依赖：{cause}',
  'infer.tooDeep': '这段代码嵌套过深，无法从中推断未声明的依赖。请声明它所需的依赖。',
  'infer.tooLarge': '此脚本超过 {kilobytes} KB，因此没有从中推断未声明的依赖。请声明它所需的依赖。',
  'infer.ambiguous': '{skill} 有多个名为“{need}”的推断依赖。',
  'infer.giveKind': '请连同类别一起给出：{keys}。',
  'infer.declared': '{skill} 自己声明了 {need}，因此无需确认或忽略。',
  'infer.editOrMute': '请编辑 {path}，或运行 `skillbar mute` 不再统计此技能。',
  'infer.notFound': '{skill} 没有名为“{need}”的推断依赖。',
  'infer.has': '它有 {keys}。',
  'infer.hasNone': '它没有推断依赖。运行 `skillbar status` 查看它声明的依赖。',
  'infer.need': '{kind, select, choice {以下命令之一：} python { Python 包} node { Node 包} env {变量} mcp { MCP 服务器} skill {技能} other {命令}} {name}',
};
