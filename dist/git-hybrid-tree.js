// src/git/hybrid-tree.ts
import fs from "node:fs";
import path from "node:path";
var HybridTree = class {
  root;
  remove;
  #tree;
  #earlier;
  constructor(tree, commit, earlier) {
    this.#tree = tree;
    this.#earlier = earlier;
    ({ root: this.root, remove: this.remove } = tree.checkOut(commit));
    this.#copy(tree.changedSince(commit).filter((name) => !earlier.includes(name)));
    for (const name of tree.ignored().filter((one) => path.basename(one) !== ".proofgate")) {
      const link = path.resolve(this.root, name);
      if (fs.lstatSync(link, { throwIfNoEntry: false })) continue;
      fs.mkdirSync(path.dirname(link), { recursive: true });
      const source = path.resolve(tree.root, name);
      if (/^(node_modules|\.?venv|vendor|target)$/.test(path.basename(name))) fs.symlinkSync(source, link);
      else if (!fs.existsSync(link)) fs.cpSync(source, link, { recursive: true, filter: isCopyable });
    }
  }
  /** Makes it the same as the work tree, as a control. */
  catchUp() {
    this.#copy(this.#earlier);
  }
  #copy(names) {
    for (const name of names) {
      const [from, to] = [path.resolve(this.#tree.root, name), path.resolve(this.root, name)];
      fs.rmSync(to, { recursive: true, force: true });
      if (fs.lstatSync(from, { throwIfNoEntry: false }))
        fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });
    }
  }
};
function isCopyable(file) {
  const stats = fs.lstatSync(file);
  return !stats.isSocket() && !stats.isFIFO();
}

export {
  HybridTree
};
