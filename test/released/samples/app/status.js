export const firstStatus = 'active';
