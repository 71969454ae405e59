// src/core/device.ts
var devices = {
  phone: { width: 375, height: 667, mobile: true },
  tablet: { width: 768, height: 1024, mobile: true },
  desktop: { width: 1280, height: 720, mobile: false }
};
var deviceNames = ["phone", "tablet", "desktop"];

export {
  devices,
  deviceNames
};
