// Finding works by an id or a link that someone pasted.
import { works } from "./data.js";

const ARXIV_ID =
  /(?:^\W*|(?:arxiv|ar5iv|alphaxiv|papers\/|abs\/)[^\d]{0,24}?)(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})(?!\d)/;
const DOI = /10\.\d{4,9}(?:\.\d+)*\/\S+/;

/**
 * The works with the id that a text or link holds. With `partly`, ids that begin so.
 * @param {string} query
 * @returns {((partly: boolean) => number[]) | undefined}
 */
export function byIdentifier(query) {
  const plain = query.toLowerCase().replace(/%([2-7][\da-f])/g, (code) => decodeURIComponent(code));
  const doi = DOI.exec(plain)?.[0];
  const arxiv = (!doi || doi.startsWith("10.48550/")) && ARXIV_ID.exec(plain)?.[1];
  const wanted = arxiv ? `arxiv:${arxiv}` : doi && `doi:${doi}`;
  if (!wanted) return undefined;
  // A link may go on after its DOI, as in "…/full" or "….pdf".
  const bare = wanted.replace(/[?#].*|[).,;\]]+$/, "").replace(/[./](e?pdf|full|abstract)$/, "");
  return (partly) =>
    works.flatMap(({ id, arxiv_id, doi, other_dois = [], aliases = [] }) => {
      const keys = [`arxiv:${arxiv_id}`, ...[doi, ...other_dois].map((own) => `doi:${own}`)];
      const fits = (/** @type {string} */ key) =>
        partly ? key.startsWith(wanted) : key === wanted || key === bare;
      return keys.some(fits) || aliases.some(fits) ? id : [];
    });
}

const LINK =
  /^(?:https?:\/\/)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)(\/[^\s?#]*)?(?:\?([^\s#]*))?(?:#\S*)?$/i;
const TRACKING = /^(?:$|utm_|(?:ref|referrer|source|fbclid|gclid|noteId)=)/;

/**
 * What all links to one page share, as `page_of` in text/ids.py writes it.
 * @param {string} link
 */
function pageOf(link) {
  const [, site = "", whole = "", query = ""] = LINK.exec(link) ?? [];
  let [host, path] = [site.toLowerCase(), whole.replace(/(\/index)?\.(html?|pdf)\/?$|\/$/, "")];
  if (host === "aclanthology.org" || host === "aclweb.org") {
    host = "aclanthology.org";
    path = path.slice(path.lastIndexOf("/")).toLowerCase().replace(/v\d$/, "");
  } else if (host === "openreview.net") path = "/forum";
  const asked = query
    .split("&")
    .filter((part) => !TRACKING.test(part))
    .sort()
    .join("&");
  return host + path + (asked && `?${asked}`);
}

/**
 * The works whose DOI or scans name the page that a link leads to.
 * @param {string} query
 */
export function byLink(query) {
  const page = pageOf(query);
  return page ? works.flatMap(({ id, pages }) => (pages?.includes(page) ? id : [])) : [];
}
