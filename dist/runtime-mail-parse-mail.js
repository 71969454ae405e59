import "./bundler-helpers.js";

// src/runtime/mail/parse-mail.ts
import { parse } from "./vendor/parse5.js";
import PostalMime from "./vendor/postal-mime.js";
var bareLink = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/g;
var blocks = /^(p|div|br|tr|td|th|li|h[1-6]|table|ul|ol|blockquote|section|article|header|footer|pre|hr)$/;
var escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
async function parseMail(raw, recipients) {
  const email = await PostalMime.parse(raw);
  const fromHtml = email.html === void 0 ? void 0 : readHtml(email.html);
  const text = email.text?.trim() ? email.text.replace(/\r\n/g, "\n") : fromHtml?.text ?? "";
  const attachments = email.attachments.map((part) => ({ ...part, content: Buffer.from(part.content) }));
  const observation = {
    kind: "mail",
    to: recipients,
    text,
    html: email.html,
    from: email.from?.address ?? "",
    subject: email.subject ?? "",
    headers: email.headers.map(({ originalKey, key, value }) => [
      originalKey,
      key === "subject" ? email.subject ?? value : value
    ]),
    links: [.../* @__PURE__ */ new Set([...fromHtml?.links ?? [], ...email.text?.match(bareLink) ?? []])],
    attachments: attachments.map(({ filename, mimeType, content }) => ({
      name: filename ?? "",
      type: mimeType,
      bytes: content.length
    }))
  };
  const html = attachments.reduce((page, { contentId, mimeType, content }) => {
    return contentId ? page.replaceAll(
      `cid:${contentId.replace(/^<|>$/g, "")}`,
      `data:${mimeType};base64,${content.toString("base64")}`
    ) : page;
  }, email.html ?? plainPage(text, observation.subject));
  return {
    observation,
    attachments: attachments.filter(({ related, disposition }) => !related || disposition === "attachment").map(({ filename, mimeType, content }) => ({ name: filename ?? "", type: mimeType, content })),
    page: /name=["']?viewport/i.test(html) ? html : `${html}<meta name="viewport" content="width=device-width">`
  };
}
function plainPage(text, subject) {
  const linked = text.split(new RegExp(`(${bareLink.source})`)).map((part, index) => index % 2 ? `<a href="${escapeHtml(part)}">${escapeHtml(part)}</a>` : escapeHtml(part));
  const style = "white-space: pre-wrap; overflow-wrap: anywhere; font: 16px/1.5 sans-serif";
  return `<!doctype html><html lang="und"><title>${escapeHtml(subject)}</title><div style="${style}">${linked.join("")}</div>`;
}
function readHtml(html) {
  const links = [];
  const textOf = (node) => {
    if ("value" in node) return node.value.replace(/\s+/g, " ");
    if (!("childNodes" in node) || /^(head|style|script)$/.test(node.nodeName)) return "";
    const href = node.nodeName === "a" && "attrs" in node ? node.attrs.find(({ name }) => name === "href")?.value.trim() : void 0;
    if (href !== void 0 && !href.startsWith("#")) links.push(href);
    const inner = node.childNodes.map(textOf).join("");
    return blocks.test(node.nodeName) ? `
${inner}
` : inner;
  };
  const lines = textOf(parse(html)).split("\n").map((line) => line.trim());
  return { text: lines.filter(Boolean).join("\n"), links };
}
export {
  parseMail
};
