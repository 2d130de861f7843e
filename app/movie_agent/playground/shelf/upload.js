// Sends a file to be imported, from the chooser or from a drop anywhere on the page.

import { signal } from "../vendor/preact.js";
import { address, go, to } from "../base/address.js";
import { mine, read, withQuery } from "../base/api.js";
import { tell } from "../base/toast.js";
import { shelfChanged } from "../film/marks.js";

// The latest file: {file, stated}, with `error` or the report's `id` once it has ended.
export const upload = signal(null);
export const isUploading = () => Boolean(upload.value && !upload.value.error && !upload.value.id);

// `stated` may have the answers to the service's questions about the file.
export async function importFile(file, stated = {}) {
  if (isUploading()) return tell("Wait for the import that is running.");
  upload.value = { file, stated };
  go(to("import"));
  try {
    const path = withQuery(mine("ratings/import"), { filename: file.name.slice(-200), ...stated });
    const { id } = await read(path, { method: "POST", body: file });
    upload.value = { file, stated, id };
    if (address.value.view === "import") go(to("import", id));
    else tell(`${file.name} is imported. Its report is on your shelf, under Import and export.`);
  } catch (error) {
    upload.value = { file, stated, error };
    if (address.value.view !== "import") tell(`${file.name}: ${error.message}`);
  }
  return shelfChanged();
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  importFile(file);
});
