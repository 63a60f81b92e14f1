import type { context as english } from '../en/context.ts';

export const context: Record<keyof typeof english, string> = {
  'context.wouldNotFind': '{agent} 以后将找不到这份 Skillbar。',
  'context.appImage': 'AppImage 每次启动都会挂载到新的路径。请用 --appimage-extract 解包，再从那里启动 Skillbar。',
  'context.translocated': 'macOS 正从临时文件夹运行这份 Skillbar。请把它移到“应用程序”后重新打开。',
  'context.yours': '{path} 是你自己的文件，保持不变。',
  'context.notOurs': '{path} 不是 Skillbar 写入的。',
  'context.moveIt': '请把它移走后重试。未做任何更改。',
  'context.cannotWrite': '无法写入技能清单：{cause}',
  'context.makeWritable': '请让 {path} 可写后重试。',
  'context.hooksOff': '{path} 中的 {setting} 为 {value} 时，任何钩子都不会运行。',
  'context.anotherCopy': '它连接的是另一份 Skillbar，或一份已被移动的 Skillbar。重新连接即可使用这一份。',
  'context.checkFolder': '请确认文件夹可写后重试。',
  'context.changed': '显示更改之后，{path} 又发生了变化。',
  'context.tryAgain': '未写入任何内容。请重试以查看新的更改。',
  'context.readOnly': '{path} 是只读的。',
  'context.makeFileWritable': '请让它可写后重试。未做任何更改。',
  'context.cannotUse': '无法使用 {where}：{why}。',
  'context.repair': '请修复该文件后重试。未做任何更改。',
  'context.brokenLink': '它是失效的链接',
  'context.notUtf8': '它不是 UTF-8 编码',
};
