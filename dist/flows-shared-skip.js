// src/flows/shared/skip.ts
function skipReason({ skip }, today) {
  if (!skip || skip.until !== void 0 && skip.until < today.toISOString().slice(0, 10)) return void 0;
  return `${skip.reason} (${skip.until ? `until ${skip.until}` : "with no end date"})`;
}

export {
  skipReason
};
