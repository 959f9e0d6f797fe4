/** Where to go after the story. Its links change the page's own scene. */

import { Link } from '../components/Link.tsx';
import type { Changes } from '../route/fragment.ts';
import { page } from '../state/page.ts';
import { builtInPictureUrl } from '../state/pictures.ts';
import { SceneContext } from '../state/scene.ts';

const WAYS: [picture: string, title: string, about: string, to: Changes][] = [
  ['control-knobs', 'Open the workbench', 'Explore each step on 849 pictures, or on your own.', { view: 'recommend' }],
  ['test-tube', 'Open the lab', 'Run tests like these yourself.', { view: 'lab' }],
];

export function Onward() {
  return (
    <SceneContext.Provider value={page}>
      <ul class="onward">
        {WAYS.map(([picture, title, about, to]) => (
          <li key={title}>
            <Link to={{ ...to, story: undefined }}>
              <img src={builtInPictureUrl(`images/${picture}.webp`)} alt="" />
              <b>{title}</b>
              {about}
            </Link>
          </li>
        ))}
      </ul>
    </SceneContext.Provider>
  );
}
