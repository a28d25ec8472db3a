// What the brain editor and the server say to each other. PROTOCOL.md tells what each field means.

export interface Problem {
  severity: "error" | "warning";
  message: string;
  attribute: string | null;
}

export interface ElementData {
  tag: string;
  attributes: [name: string, value: string][];
  comment: string;
  problems: Problem[];
  children: ElementData[];
}

export interface OutlineData {
  digest: string;
  files: { file: string; root: ElementData | null }[];
}

export interface AttributeType {
  name: string;
  help: string;
  default: string;
  required: boolean;
  choices: string[];
}

export interface ElementType {
  help: string;
  attributes: AttributeType[];
  children: string[];
  own_names: boolean;
}

/** By tag. */
export type Schema = Partial<Record<string, ElementType>>;

export interface Address {
  file: string;
  /** The place among its siblings of each element on the way from the root. */
  path: number[];
}

export type Edit = Address &
  (
    | { do: "add"; tag: string }
    | { do: "set"; name: string; value?: string }
    | { do: "remove" }
    | { do: "move"; to: number[] }
  );

export interface TransitionCount {
  from: string;
  to: string;
  count: number | null;
}

declare module "../protocol" {
  interface Commands {
    brain: { digest: string; label: string; edits: Edit[] };
    outline: Record<string, never>;
    palette: Record<string, never>;
  }
}
