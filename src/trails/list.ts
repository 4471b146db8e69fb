/** The long trails that hikers call by their initials. It has no prototype, as users' words are looked up in it. */
export const KNOWN_TRAILS: Record<string, string> = Object.assign(Object.create(null), {
  pct: 'Pacific Crest Trail',
  cdt: 'Continental Divide Trail',
  at: 'Appalachian Trail',
  jmt: 'John Muir Trail',
  azt: 'Arizona Trail',
  ct: 'Colorado Trail',
  pnt: 'Pacific Northwest Trail',
  trt: 'Tahoe Rim Trail',
});
