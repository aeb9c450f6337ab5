// This compiles only while index.d.ts declares all that src exports, and nothing else.

import type * as declared from "./index.js";
import type * as written from "./src/index.js";

type Fits<Wanted, _Given extends Wanted> = never;

export type Checks = [Fits<typeof declared, typeof written>, Fits<typeof written, typeof declared & { Bridle: typeof written.Bridle }>,
  Fits<keyof declared.Bridle, keyof written.Bridle>];
