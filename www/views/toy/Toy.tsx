import { Controls } from '../../components/Controls.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Layout } from '../../components/Layout.tsx';
import { useScene } from '../../state/scene.ts';
import { switchTo, TOY } from '../../workspace/navigation.ts';
import { Recommendations } from '../recommend/Recommendations.tsx';
import { TensorCube } from '../tensor/TensorCube.tsx';
import { Unfoldings } from '../tensor/Unfoldings.tsx';
import { ToyNumbers } from './ToyNumbers.tsx';
import { ToySheets } from './ToySheets.tsx';

export default function Toy() {
  const { collection, dispatch } = useScene();
  return (
    <Layout
      title="The paper’s example"
      lead="U1 likes airplanes, U3 likes cars, and U2 likes both. We added pictures and classes to the paper’s five triplets, so that step 1 can link them."
      aside={
        <Controls
          show={['propagation', 'user_rank']}
          more={['neighbours', 'clustering', 'topics', 'topic_rank', 'image_rank']}
        />
      }
    >
      {collection?.id === 'toy' ? (
        <>
          <ToySheets />
          <ToyNumbers />
          <Recommendations />
          <Disclosure name="unfoldings" title="The cube, its unfoldings and the core">
            <TensorCube />
            <Unfoldings />
          </Disclosure>
        </>
      ) : (
        <button
          type="button"
          class="primary"
          onClick={() => dispatch((workspace) => switchTo(workspace, 'toy', TOY), 'push')}
        >
          Open the toy
        </button>
      )}
    </Layout>
  );
}
