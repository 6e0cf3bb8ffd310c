// Change a live element into fresh HTML in place, so that focus, scroll and open folds survive.
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  children(element, template.content);
}

function children(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  const keyed = new Map([...old.children].map((child) => [child.id, child]));
  let next = old.firstChild;
  for (const node of wanted) {
    const match = node.id ? keyed.get(node.id) : next?.id ? null : next;
    if (match?.nodeName !== node.nodeName) {
      old.insertBefore(node, next);
      continue;
    }
    if (node.id) while (next && next !== match && !next.id) next = drop(next);
    if (match === next) next = next.nextSibling;
    else old.insertBefore(match, next);
    if (!match.isEqualNode(node)) update(match, node);
  }
  while (next) next = drop(next);
}

function drop(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}

function update(old, fresh) {
  if (!old.attributes) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("form")) fresh.classList.toggle("unsaved", old.classList.contains("unsaved"));
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // A fold, and what the scripts have put on, are not the server's to take off.
    if (name === "open" || (value === null && ["data-position", "aria-invalid"].includes(name)) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  children(old, fresh);
}
