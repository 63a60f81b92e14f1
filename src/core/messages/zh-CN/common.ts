export const common = {
  'common.andMore': '{first} 及另外 {more, number} 个',
  'common.skills': '{count, number} 个技能',
  'common.labelled': '{subject}：{detail}',

  'files.notWritten': '无法写入 {path}：{cause}',
  'files.notWritten.next': '文件保持原样。请确认它的文件夹可写、磁盘有空间，然后重试。',
  'files.notUtf8': '{path} 不是 UTF-8，重写会损坏其中的文字。',
  'files.notUtf8.next': '请保存为 UTF-8 后重试。它未被更改。',
  'files.unreadable': '无法读取 {path}：{cause}',
  'files.jsonInvalid': '它不是有效的 {syntax}',
  'files.notObject': '{place} 不是对象',
  'files.notList': '{place} 不是列表',
  'files.content': '它的内容',

  'cache.notSaved': '无法在 {folder} 中保存缓存（{cause}）。在该文件夹可写且有空间之前，扫描会较慢。',
  'cache.notFile': '{path} 不是普通文件，因此该缓存从空白开始。如果此警告再次出现，请删除它。',
};
