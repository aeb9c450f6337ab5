// An MCP server on the official SDK, whose schemas come from zod. It logs to standard output, as many do.
const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");
const { z } = require("zod");

const server = new McpServer({ name: "zod", version: "1" });
const inputSchema = {
  host: z.hostname(),
  mail: z.email().nullable().optional(),
  wait: z.iso.duration().optional(),
  face: z.emoji().optional(),
  pair: z.tuple([z.string(), z.number().positive()]).optional(),
};
server.registerTool("ping", { description: "Ping a host.", inputSchema }, (args) => {
  console.log("pinging");
  return { content: [{ type: "text", text: `pinged ${args.host}` }] };
});
void server.connect(new StdioServerTransport());
