export const toolName = "Add a figure";
