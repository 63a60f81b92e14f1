export const common = {
  'common.andMore': '{first} ほか {more, number} 件',
  'common.skills': '{count, number} 件のスキル',
  'common.labelled': '{subject}：{detail}',

  'files.notWritten': '{path} に書き込めませんでした：{cause}',
  'files.notWritten.next': 'ファイルは元のままです。フォルダに書き込めることとディスクの空きを確認してからやり直してください。',
  'files.notUtf8': '{path} は UTF-8 ではないため、書き換えると文字が壊れます。',
  'files.notUtf8.next': 'UTF-8 で保存してからやり直してください。変更はしていません。',
  'files.unreadable': '{path} を読み取れません：{cause}',
  'files.jsonInvalid': '有効な {syntax} ではありません',
  'files.notObject': '{place} がオブジェクトではありません',
  'files.notList': '{place} がリストではありません',
  'files.content': '内容',

  'cache.notSaved': '{folder} にキャッシュを保存できませんでした（{cause}）。そのフォルダに書き込めて空きができるまで、スキャンは遅くなります。',
  'cache.notFile': '{path} は通常のファイルではないため、このキャッシュは空から始めます。この警告が続く場合は削除してください。',
};
