// Whether this screen has a keeper's rights. The server decides, and this only spares players dead ends.
export const isKeeper = document.body.hasAttribute("data-keeper");
