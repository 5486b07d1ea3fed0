export type BlobId = string;
export type ObjectFormat = "sha1" | "sha256";
export declare function fullHash(text: string): string;
/** The first 12 hex digits of SHA-256. */
export declare function hash(text: string): string;
/** A hash of plain data that does not depend on the order of object keys. */
export declare function hashData(data: unknown): string;
/** The one order of keys and paths, whatever the locale. */
export declare function compare(a: string, b: string): number;
/** The id that git would give these bytes. */
export declare function blobId(bytes: Uint8Array, format: ObjectFormat): BlobId;
/** The default hash of a unit that is a file. */
export declare function fileHash(id: BlobId): string;
