// Starts `ruleproof lsp` for Markdown and .rules files.
"use strict";
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = function (context) {
  const settings = workspace.getConfiguration("ruleproof");
  const args = ["lsp", "--effort", settings.get("effort", "quick")];
  const server = { command: settings.get("program", "ruleproof"), args };
  const client = new LanguageClient("ruleproof", "Ruleproof", server, {
    documentSelector: ["markdown", "ruleproof"].map((language) => ({ scheme: "file", language })),
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{md,rules,csv,tsv}") },
  });
  context.subscriptions.push(client);
  return client.start();
};
