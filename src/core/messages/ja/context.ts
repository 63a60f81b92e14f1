import type { context as english } from '../en/context.ts';

export const context: Record<keyof typeof english, string> = {
  'context.wouldNotFind': '{agent} は次回この Skillbar を見つけられません。',
  'context.appImage': 'AppImage は起動のたびに別のパスにマウントされます。--appimage-extract で展開し、そこから Skillbar を起動してください。',
  'context.translocated': 'macOS はこの Skillbar を一時フォルダから実行しています。「アプリケーション」へ移動して開き直してください。',
  'context.yours': '{path} はあなたのファイルなので、そのままにします。',
  'context.notOurs': '{path} は Skillbar が書いたものではありません。',
  'context.moveIt': '別の場所へ移してからやり直してください。何も変更していません。',
  'context.cannotWrite': 'スキル一覧を書き込めませんでした：{cause}',
  'context.makeWritable': '{path} を書き込み可能にしてからやり直してください。',
  'context.hooksOff': '{path} の {setting} が {value} の間は、フックは実行されません。',
  'context.anotherCopy': '別の Skillbar か、移動された Skillbar に接続されています。この Skillbar を使うには接続し直してください。',
  'context.checkFolder': 'フォルダに書き込めることを確認してからやり直してください。',
  'context.changed': '変更内容を表示した後で {path} が変更されました。',
  'context.tryAgain': '何も書き込んでいません。やり直すと新しい変更内容を確認できます。',
  'context.readOnly': '{path} は読み取り専用です。',
  'context.makeFileWritable': '書き込み可能にしてからやり直してください。何も変更していません。',
  'context.cannotUse': '{where} を使えません。{why}。',
  'context.repair': 'ファイルを直してからやり直してください。何も変更していません。',
  'context.brokenLink': 'リンク切れです',
  'context.notUtf8': 'UTF-8 ではありません',
};
