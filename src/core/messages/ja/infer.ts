export const infer = {
  'infer.failed': '宣言されていない依存関係を推定できませんでした：{cause}',
  'infer.tooDeep': 'このコードは入れ子が深すぎるため、宣言されていない依存関係を読み取れません。必要なものを宣言してください。',
  'infer.tooLarge': 'このスクリプトは {kilobytes} KB を超えるため、宣言されていない依存関係を読み取っていません。必要なものを宣言してください。',
  'infer.ambiguous': '{skill} には「{need}」という名前の推定された依存関係が複数あります。',
  'infer.giveKind': '種類を付けて指定してください：{keys}。',
  'infer.declared': '{skill} は {need} を自ら宣言しているため、確定や除外の対象ではありません。',
  'infer.editOrMute': '{path} を編集するか、`skillbar mute` でこのスキルを集計から外してください。',
  'infer.notFound': '{skill} には「{need}」という名前の推定された依存関係はありません。',
  'infer.has': 'あるのは {keys} です。',
  'infer.hasNone': '推定されたものはありません。宣言の内容は `skillbar status` で確認できます。',
  'infer.need': '{kind, select, choice {次のいずれかのコマンド} python {Python パッケージ} node {Node パッケージ} env {変数} mcp {MCP サーバー} skill {スキル} other {コマンド}} {name}',
};
