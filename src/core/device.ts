export const devices = {
  phone: { width: 375, height: 667, mobile: true },
  tablet: { width: 768, height: 1024, mobile: true },
  desktop: { width: 1280, height: 720, mobile: false },
} as const;

export type Device = keyof typeof devices;

export const deviceNames = ['phone', 'tablet', 'desktop'] as const satisfies Device[];
