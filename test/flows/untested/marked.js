/** The lines of these files that end in the comment "missed", each as a range of its own. */
export function marked(files) {
  return Object.entries(files).flatMap(([file, text]) =>
    text
      .split('\n')
      .flatMap((line, index) => (line.endsWith(' missed') ? { file, from: index + 1, to: index + 1 } : [])),
  );
}
