/** Draws docs/viewer.svg from a real run: npx tsx reports/testing/draw-viewer.ts */
import { writeFileSync } from "node:fs";
import { packagePath } from "../../scenarios/package-path.ts";
import { viewerPicture } from "./viewer-picture.ts";

writeFileSync(packagePath("docs/viewer.svg"), await viewerPicture());
