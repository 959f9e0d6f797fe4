import { Dialog } from '../components/Dialog.tsx';
import { page } from '../state/page.ts';
import { isReportOpen } from './announce.ts';
import { asked } from './importing.ts';
import { QuestionDialog } from './Questions.tsx';
import { Report } from './Report.tsx';
import { Tagging } from './Tagging.tsx';

function closeReport(): void {
  isReportOpen.value = false;
}

/** The dialogs that opening files leads to. */
export function Dialogs() {
  const { collection, route } = page;
  const content = collection?.content;
  return (
    <>
      {content && route.tagger !== undefined && (
        <Tagging key={collection.id} collection={collection} content={content} />
      )}
      {isReportOpen.value && content && (
        <Dialog title={`What was read from ${collection.name}`} onClose={closeReport}>
          <Report id={collection.id} report={content.report} />
        </Dialog>
      )}
      {asked.value && (
        <QuestionDialog
          {...asked.value}
          onClose={() => {
            asked.value = undefined;
          }}
        />
      )}
    </>
  );
}
