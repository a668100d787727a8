import { Zip, ZipDeflate, ZipPassThrough } from "fflate";

const SLICE_BYTES = 1 << 17; // deflated in a few milliseconds
const COMPRESSED = /\.(png|xlsx)$/;

/** A ZIP file, built in slices so that the page keeps responding. */
export class Archive {
  private readonly parts: BlobPart[] = [];
  private readonly taken = new Set<string>();
  private readonly zip = new Zip((error, part) => {
    if (error) throw error;
    this.parts.push(part as Uint8Array<ArrayBuffer>);
  });

  /** A name that no earlier call returned, since files from different folders may share one. */
  unique(stem: string) {
    let name = stem;
    for (let copy = 2; this.taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    this.taken.add(name.toLowerCase());
    return name;
  }

  async add(path: string, bytes: Uint8Array) {
    const entry = COMPRESSED.test(path) ? new ZipPassThrough(path) : new ZipDeflate(path);
    this.zip.add(entry);
    let start = 0;
    for (; start + SLICE_BYTES < bytes.length; start += SLICE_BYTES) {
      entry.push(bytes.subarray(start, start + SLICE_BYTES));
      await new Promise((resume) => setTimeout(resume));
    }
    entry.push(bytes.subarray(start), true);
  }

  finish(): Blob {
    this.zip.end();
    return new Blob(this.parts);
  }
}
