import nodemailer from 'nodemailer';
import { query } from './store.js';

const siteUrl = `http://127.0.0.1:${process.env.PORT ?? 3000}`;
const relay = nodemailer.createTransport({ host: '127.0.0.1', port: Number(process.env.SMTP_PORT ?? 1025) });

/** Never rejects: the task is given whether or not the mail goes. */
export async function tellAssignee(task, giver) {
  try {
    const [{ email }] = await query('select email from people where id = $1', task.assignee);
    await relay.sendMail({
      from: 'Corkboard <board@corkboard.test>',
      to: email,
      subject: `For you: ${task.title}`,
      text: `${giver.name} gave you a task.\n\n${task.title}\n${siteUrl}/tasks/${task.id}\n`,
    });
  } catch (error) {
    console.error(error.responseCode ? `mail relay refused: ${error.response}` : error);
  }
}
