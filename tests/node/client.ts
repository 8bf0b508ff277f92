// A client typed by openapi.yaml. That this compiles is half of the test.
import createClient from "openapi-fetch";
import type { paths } from "./generated/api.js";

export async function guardAnIsland(baseUrl: string): Promise<{ land: number; guardians: number }> {
  const client = createClient<paths>({ baseUrl });
  const { data: map } = await client.GET("/islands", {
    params: { query: { h: 3, w: 3, k: 1, land: 1, style: "natural" } },
  });
  if (typeof map !== "object" || map.possible !== true || "layers" in map)
    throw new Error("no map");
  const { data: placement } = await client.POST("/guardians", {
    body: { grid: map.grid, open: "#" },
  });
  if (typeof placement !== "object") throw new Error("no placement");
  return { land: map.land_cells, guardians: placement.guardians };
}
