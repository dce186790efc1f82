import { XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { viewerPicture } from "./viewer-picture.ts";

test("the picture of the viewer is sound SVG, and shows a failure from its signal to its remedy", async () => {
  const svg = await viewerPicture();
  expect(XMLValidator.validate(svg)).toBe(true);
  expect(svg).toMatch(/gets s1.*lost-response.*2\.00 in all.*duplicate-fill.*Remedy/s);
});
