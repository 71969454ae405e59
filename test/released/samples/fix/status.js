export const firstStatus = 'pending';
