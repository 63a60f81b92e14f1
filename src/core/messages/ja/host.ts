import type { host as english } from '../en/host.ts';

export const host: Record<keyof typeof english, string> = {
  'host.start.failed': '{file} を起動できませんでした：{cause}',
  'host.start.check': '実行できることと、{cwd} が存在することを確認してください。',
  'host.stub.store': '{file} は Microsoft Store のスタブで、Python ではありません',
  'host.stub.switchOff': '「設定 > アプリ > アプリの詳細設定 > アプリ実行エイリアス」でスタブをオフにしてください。',
  'host.stub.only': '{file} はスタブにすぎません。{lacking}',
  'host.stub.noDeveloperTools': 'Apple の開発者ツールがインストールされていません',
  'host.stub.noJava': 'Java ランタイムがインストールされていません',
  'host.stub.installJdk': 'JDK をインストールしてください。',
  'host.stub.installDeveloperTools': '`xcode-select --install` を実行してください。',
  'host.shell.timedOut': '{shell} の起動が {seconds} 秒以内に終わりませんでした',
  'host.shell.notStarted': '{shell} を起動できませんでした（{code}）',
  'host.shell.ended': '{shell} が PATH を返す前に終了コード {code} で終了しました',
  'host.registry.failed': 'reg.exe が終了コード {code} で終了しました：{output}',
  'host.registry.byHand': 'ポリシーで禁止されている可能性があります。設定の「環境変数を編集」を使ってください。',
};
