export const port = Number(process.env.PORT ?? 3000);
export const siteUrl = `http://127.0.0.1:${port}`;
export const smtpPort = Number(process.env.SMTP_PORT ?? 1025);
export const databaseFile = process.env.DATABASE ?? ':memory:';
export const adminToken = process.env.ADMIN_TOKEN;
