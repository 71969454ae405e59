import fs from 'node:fs';

// Exits 1 unless node_modules holds what package-lock.json asks for.
const packagesIn = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const current = Object.entries(packagesIn('package-lock.json')).every(([folder, { version, optional }]) => {
  if (folder === '' || (optional && !installed[folder])) return true;
  return installed[folder]?.version === version && fs.existsSync(folder);
});
process.exitCode = current ? 0 : 1;
