// The parts of VS Code and its language client that the extension uses, so that it can be checked without them.

declare module "vscode" {
  interface ExtensionContext { subscriptions: { dispose(): unknown }[] }
  const workspace: {
    getConfiguration(section: string): { get<T>(key: string, otherwise: T): T };
    createFileSystemWatcher(pattern: string): object;
  };
}

declare module "vscode-languageclient/node" {
  class LanguageClient {
    constructor(id: string, name: string, server: { command: string; args: string[] }, options: object);
    start(): Promise<void>;
    dispose(): Promise<void>;
  }
}
