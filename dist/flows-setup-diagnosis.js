// src/flows/setup/diagnosis.ts
var ok = (detail) => ({ status: "ok", detail });
var note = (detail, fix) => ({ status: "note", detail, fix });
var notChecked = (detail) => ({ status: "not-checked", detail });

export {
  ok,
  note,
  notChecked
};
