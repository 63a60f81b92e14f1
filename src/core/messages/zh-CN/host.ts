import type { host as english } from '../en/host.ts';

export const host: Record<keyof typeof english, string> = {
  'host.start.failed': '无法启动 {file}：{cause}',
  'host.start.check': '请检查它能否运行，以及 {cwd} 是否存在。',
  'host.stub.store': '{file} 是 Microsoft Store 的占位程序，不是 Python',
  'host.stub.switchOff': '请在“设置 > 应用 > 高级应用设置 > 应用执行别名”中关闭它。',
  'host.stub.only': '{file} 只是占位程序：{lacking}',
  'host.stub.noDeveloperTools': '未安装 Apple 的开发者工具',
  'host.stub.noJava': '未安装 Java 运行时',
  'host.stub.installJdk': '请安装 JDK。',
  'host.stub.installDeveloperTools': '请运行 `xcode-select --install`。',
  'host.shell.timedOut': '{shell} 超时，未能在 {seconds} 秒内完成启动',
  'host.shell.notStarted': '{shell} 无法启动（{code}）',
  'host.shell.ended': '{shell} 在报告 PATH 之前就以退出码 {code} 结束',
  'host.registry.failed': 'reg.exe 以退出码 {code} 结束：{output}',
  'host.registry.byHand': '可能被策略禁止。请使用“设置”中的“编辑账户的环境变量”。',
};
