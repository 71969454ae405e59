export function total(lines, percentOff = 0) {
  const sum = lines.reduce((cents, { price, quantity }) => cents + price * quantity, 0);
  return Math.round((sum * (100 - percentOff)) / 100);
}
