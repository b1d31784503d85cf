import { ICON_NAMES, namesIcon } from '../model/icons.ts';
import type { Looks } from '../model/model.ts';
import { listed, nearestName } from '../model/names.ts';
import materialIcons from './material-icons.json' with { type: 'json' };
import { respelling, wordIn, type Finding } from './report.ts';

export function* unknownIcons({ icons }: Looks): Generator<Finding> {
  for (const { icon, span } of icons) {
    if (!namesIcon(icon) || ICON_NAMES.some((name) => name === icon) || materialIcons.includes(icon))
      continue;
    const meant =
      ICON_NAMES.find((name) => [name, name.split(' ').at(-1)].includes(icon.toLowerCase())) ??
      nearestName(icon, ICON_NAMES) ??
      nearestName(icon, materialIcons);
    const advice = meant
      ? `Did you mean "${meant}"?`
      : `Choose from ${listed(
          ICON_NAMES.map((name) => `"${name}"`),
          'or',
        )}; or name a Material Design icon, such as "sword cross". To have the word written, give it a capital.`;
    yield {
      span: (icon && wordIn(span, icon)) || span,
      rules: [],
      message: `There is no icon called "${icon}". ${advice}`,
      fixes: respelling(span, icon, meant),
    };
  }
}
