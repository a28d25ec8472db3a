import type { Address, ElementData, OutlineData, Problem } from "../protocol";

/** An element of a scene's file, as it was when its outline was read. */
export class Part implements Address {
  readonly tag: string;
  readonly attributes: [name: string, value: string][];
  readonly comment: string;
  readonly problems: Problem[];
  readonly children: Part[];

  constructor(
    data: ElementData,
    readonly file: string,
    readonly path: number[] = [],
    readonly parent: Part | null = null,
  ) {
    this.tag = data.tag;
    this.attributes = data.attributes;
    this.comment = data.comment;
    this.problems = data.problems;
    this.children = data.children.map((child, n) => new Part(child, file, [...path, n], this));
  }

  /** As the file spells it, since the schema's names may be in any letter case. */
  spelling(name: string): string {
    const names = this.attributes.map(([one]) => one);
    return names.includes(name) ? name : (names.find((one) => one.toLowerCase() === name) ?? name);
  }

  /** Empty if it is absent. */
  get(name: string): string {
    const written = this.spelling(name);
    return this.attributes.find(([one]) => one === written)?.[1] ?? "";
  }

  get name(): string {
    return this.get("name");
  }

  get index(): number {
    return this.path.at(-1) ?? 0;
  }

  /** It tells parts of one outline apart. */
  get id(): string {
    return `${this.file}:${this.path.join(".")}`;
  }

  /** The species or the routine that it is written in. */
  get definition(): Part | null {
    return this.closest("species", "routine");
  }

  closest(...tags: string[]): Part | null {
    return tags.includes(this.tag) ? this : (this.parent?.closest(...tags) ?? null);
  }

  contains(other: Part | null): boolean {
    return other !== null && (other === this || this.contains(other.parent));
  }

  childrenOf(...tags: string[]): Part[] {
    return this.children.filter(({ tag }) => tags.includes(tag));
  }

  /** Itself and all inside it, in the file's order. With tags, only those of them. */
  all(...tags: string[]): Part[] {
    const own = tags.length === 0 || tags.includes(this.tag) ? [this] : [];
    return [...own, ...this.children.flatMap((child) => child.all(...tags))];
  }
}

/** A scene as it is written, in all its files. */
export class Outline {
  readonly digest: string;
  /** The scene's own file is first. */
  readonly roots: Part[];
  /** The files that are not well formed. */
  readonly unreadable: string[];

  constructor({ digest, files }: OutlineData) {
    this.digest = digest;
    this.roots = files.flatMap(({ file, root }) => (root ? [new Part(root, file)] : []));
    this.unreadable = files.filter(({ root }) => !root).map(({ file }) => file);
  }

  /** Those right under a root. */
  top(...tags: string[]): Part[] {
    return this.roots.flatMap((root) => root.childrenOf(...tags));
  }

  all(...tags: string[]): Part[] {
    return this.roots.flatMap((root) => root.all(...tags));
  }

  named(tag: string, name: string): Part | null {
    return this.top(tag).find((part) => part.name === name) ?? null;
  }

  at({ file, path }: Address): Part | null {
    const root = this.roots.find((one) => one.file === file);
    return path.reduce((part, n) => part?.children[n], root) ?? null;
  }

  /** The farthest ancestor first, and the species itself last. */
  lineage(definition: Part): Part[] {
    const line: Part[] = [];
    for (let part: Part | null = definition; part && !line.includes(part);) {
      line.unshift(part);
      part = part.get("extends") ? this.named("species", part.get("extends")) : null;
    }
    return line;
  }

  /** The species and all that inherit from it, or just the routine. */
  withHeirs(definition: Part): Part[] {
    return this.top(definition.tag).filter((one) => this.lineage(one).includes(definition));
  }

  /** What has become of a part of an earlier outline. */
  find(old: Part): Part | null {
    if (!old.parent) return this.at(old);
    const { definition, tag, name } = old;
    const scope = definition === old ? this.at(old.parent) : definition && this.find(definition);
    if (scope && name && ["state", "species", "routine"].includes(tag)) {
      const [namesake, another] = scope.all(tag).filter((one) => one.name === name);
      if (namesake && !another) return namesake;
    }
    const siblings = this.find(old.parent)?.children ?? [];
    const inPlace = siblings[old.index];
    if (siblings.length === old.parent.children.length && inPlace?.tag === tag) return inPlace;
    const written = JSON.stringify(old.attributes);
    return (
      siblings.find((one) => one.tag === tag && JSON.stringify(one.attributes) === written) ?? null
    );
  }
}
