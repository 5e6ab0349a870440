/** Whether a UTF-16 unit is a Han character of the basic plane, the only ones that jieba's dictionary has. */
export function isHan(unit: number): boolean {
  return (unit >= 0x4e00 && unit <= 0x9fff) || (unit >= 0x3400 && unit <= 0x4dbf)
}

/** Runs of the characters that `isHan` accepts. For `matchAll` and `replace`, which keep no state in it. */
export const HAN_RUNS = /[\u3400-\u4dbf\u4e00-\u9fff]+/g
