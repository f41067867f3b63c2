export const toolName = "Map editor";
