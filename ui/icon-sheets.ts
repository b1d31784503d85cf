/** The paths of the Material Design Icons, by their initial and then their name. The build fills this in: see `vite.icons.ts`. */
export const ICON_SHEETS: Partial<Record<string, () => Promise<{ default: ReadonlyMap<string, string> }>>> =
  {};
