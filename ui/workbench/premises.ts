import { html, type TemplateResult } from 'lit';
import type { Rules } from '../../protocols/session.ts';
import type { Workspace } from './workspace.ts';

/** Says where a search or a playtest is not of the text as it stands, from its own start. `ran` is what the last one took. */
export function premises({ state, trouble }: Workspace, ran: Rules | undefined): TemplateResult[] {
  const { position, saved, without = [] } = state.running?.rules ?? {};
  const isOfOtherStart = ran !== undefined && ran.position !== position;
  return [
    saved !== undefined && 'This runs the rules of the imported save, not those in the editor.',
    !saved && trouble !== undefined && `The text has an error, so this runs the last good rules. ${trouble}`,
    position !== undefined && `This starts from a set-up position, not the usual start: ${position}`,
    !saved && without.length > 0 && `This leaves out ${without.join(', ')}.`,
    isOfOtherStart &&
      `The results below are from ${ran.position === undefined ? 'the usual start' : `the set-up position ${ran.position}`}.`,
  ].flatMap((text) => (text ? html`<p class="premise">${text}</p>` : []));
}
